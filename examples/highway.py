"""Draws the neutron highway from above, with the route from Sol to Colonia.

    python highway.py SNAPSHOT highway.png
"""

import sys

from matplotlib import pyplot

import jetcone

galaxy = jetcone.open(sys.argv[1])
stars = galaxy.systems(box=(-20_000, 12_000, -4000, 4000, -2000, 24_000), classes="N",
                       columns=["x", "z"]).to_arrow()
route = galaxy.route("Sol", "Colonia", ship="mandalay")
x, z = zip(*((hop["x"], hop["z"]) for hop in route["hops"]))

pyplot.style.use("dark_background")
figure, axes = pyplot.subplots(figsize=(6, 5), layout="constrained")
axes.hist2d(stars["x"], stars["z"], bins=(160, 130), norm="log", cmap="bone")
axes.plot(x, z, ".-", color="orange", markersize=3, linewidth=1)
for hop in route["hops"][0], route["hops"][-1]:
    axes.text(hop["x"] - 2000, hop["z"], hop["name"], ha="right", color="orange", weight="bold")
axes.set(title=f"{len(stars):,} neutron stars, and {route['jumps']} jumps", xlabel="x (ly)",
         ylabel="z (ly)", aspect="equal")
figure.savefig(sys.argv[2])
