"""What the sheets of every theatre are made from, and printing them without a battle."""
