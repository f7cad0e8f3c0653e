BLOBS = "cp.optics(cp.datasets.course_blobs()[0])"
SWEEP = "cp.sweep_xi(order, np.linspace(0.01, 0.99, 999), cp.datasets.course_blobs()[1], 'cluster')"

EXAMPLES = {
    "neighbours": "cp.explorers.neighbours(cp.datasets.uneven_blobs()[0])",
    "core_distance": "cp.explorers.core_distance(cp.datasets.dozen_points())",
    "walk": "cp.explorers.walk(cp.optics(cp.datasets.dozen_points(), 3))",
    "cutoff": f"cp.explorers.cutoff({BLOBS})",
    "xi": f"cp.explorers.xi({BLOBS})",
    "vote": f"cp.explorers.vote(order := {BLOBS}, {SWEEP})",
}
