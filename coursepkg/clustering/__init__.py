"""Clustering algorithms: arrays in, results out."""
