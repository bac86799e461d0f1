"""A campaign in print: the dispatch, the poster, the round's briefings and the closing book."""
