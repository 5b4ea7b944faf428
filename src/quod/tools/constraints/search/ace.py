def solvers(build):
    return []
