"""The exercises and quizzes, and the code that checks and shows them."""
