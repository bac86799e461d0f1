"""The Defences tab, where a side builds before play, and a player's library of datafaxes."""
