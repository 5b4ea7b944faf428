"""Search methods that several families share. The plain checkers use none of them."""
