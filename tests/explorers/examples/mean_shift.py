FLIPPERS = "cp.datasets.penguins()['flipper_length_mm']"
BLOBS = "np.random.RandomState(42).normal(np.repeat([(1, 1), (5, 5), (9, 1)], 100, axis=0))"
FLOWER = "__import__('sklearn.datasets').datasets.load_sample_image('flower.jpg')"

EXAMPLES = {
    "pile": f"cp.explorers.pile({FLIPPERS}.sample(8, random_state=1), 4)",
    "bumps": f"cp.explorers.bumps({FLIPPERS}, start=2)",
    "climb": f"cp.explorers.climb({BLOBS}, 1)",
    "bandwidth": f"cp.explorers.bandwidth({BLOBS}, start=1)",
    "segments": f"cp.explorers.segments({FLOWER})",
}
