"""Where a figure stands on each feature. Monasteries and gardens are drawn at their points."""

# A line is the kinds that share a layout, and then a point for each of their pieces, in the order
# of games/carcassonne/tiles.py. x and y run from 0 to 100, from the north-west corner.
_POINTS = """
A       50,84 50,46 16,20
B       50,50 17,82
C       50,55
D       50,15 50,50 14,30 50,78
E       50,15 50,64
Eg      50,15 60,62 22,70
F G     50,50 50,13 50,87
H       50,15 50,85 50,50
Hg      50,15 50,85 62,50 20,50
I       50,15 85,50 36,64
Ig      50,15 85,50 44,56 20,80
J       50,15 65,65 26,60 84,84
K       50,15 35,65 74,60 16,84
L       50,15 82,50 50,80 18,50 87,28 79,79 21,79
M N     74,26 30,70
Mg Ng   74,26 42,72 16,50
O P     26,26 78,55 40,67 85,85
Q R     50,38 50,86
Rg      50,38 58,85 29,89
S T     50,38 50,86 73,90 27,90
U       50,50 78,50 22,50
Ug      50,50 78,32 78,74 22,50
V       35,65 68,32 15,85
Vg      35,65 70,32 28,22 15,85
W       82,50 50,80 18,50 50,20 79,79 21,79
X       50,18 82,50 50,82 18,50 79,21 79,79 21,79 21,21
RA      75,43 86,15 80,78 20,40
RB      50,14 50,80 87,28 79,80 21,80 13,28
RC      50,15 50,85 13,28 87,72
RD RF   80,50 20,50
RE      76,24 62,74 14,86
RG      15,15 70,70
RH      50,80 50,27 15,22 79,80 21,80
RI      32,32 13,13 76,24 86,86
RJg     30,30 72,20 86,86
RK      22,50 80,21 80,79 20,79 20,21
RL      50,74 15,60
"""


def _read(line: str) -> dict[str, tuple[complex, ...]]:
    kinds = [word for word in line.split() if "," not in word]
    pairs = [word.split(",") for word in line.split() if "," in word]
    return dict.fromkeys(kinds, tuple(complex(int(x), int(y)) for x, y in pairs))


FIGURE_POINTS = {
    kind: points for line in _POINTS.splitlines() for kind, points in _read(line).items()
}
