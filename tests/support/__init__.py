"""Tools that drive the product from outside. They share no code with it."""
