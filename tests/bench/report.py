"""One line of `make bench`: what was measured, the figure, and whether it meets its target."""


def report(what, figure, target="", met=None):
    verdict = {None: "", True: "met", False: "MISSED"}[met]
    print(f"{what:<64} {figure:<34} {target:<14} {verdict}".rstrip(), flush=True)
