"""One module per lesson, named after its notebook, with its exercises and quiz questions."""
