"""One line of `make bench`: what was measured, the figure, and whether it meets its target."""

from statistics import median


def report(what, figure, target="", met=None):
    verdict = {None: "", True: "met", False: "MISSED"}[met]
    print(f"{what:<64} {figure:<34} {target:<14} {verdict}".rstrip(), flush=True)


def ratio(what, pairs, most):
    """Report the median ratio of pairs of times, each pair measured back to back."""
    found = median(ours / theirs for ours, theirs in pairs)
    ours, theirs = (median(side) * 1000 for side in zip(*pairs, strict=True))
    report(
        what,
        f"{found:.2f}× ({ours:.2f} ms, {theirs:.2f} ms)",
        *((f"≤ {most}×", found <= most) if most else ()),
    )
