"""SVG elements as text."""

from meeplehall.web.tiles.shapes import Line


def disc(centre: complex, radius: float, **more: object) -> str:
    x, y = round(centre.real, 1), round(centre.imag, 1)
    return tag("circle", cx=x, cy=y, r=round(radius, 1), **more)


def stroke(line: Line, color: str, width: float, **more: object) -> str:
    return tag(
        "polyline", points=points(line), fill="none", stroke=color, stroke_width=width, **more
    )


def points(line: Line) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in line)


def tag(name: str, **attributes: object) -> str:
    pairs = (f'{key.rstrip("_").replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name} {' '.join(pairs)}/>"
