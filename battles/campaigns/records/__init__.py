"""What a campaign has to show for itself: standings, charts, the chronicle, service records."""
