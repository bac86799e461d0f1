"""Buildings and Fortifications, for 40,000's 2nd edition: defences to plan, hold and break."""
