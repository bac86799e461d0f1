"""For theatres with no missions: players name their own objectives and turns, and enter VP."""
