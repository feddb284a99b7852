"""Laying a tile: where it fits, and how features and sites change when it lies there."""

from meeplehall_workers.bots.carcassonne.rules.bits import count_bits, lowest_bit
from meeplehall_workers.bots.carcassonne.rules.faces import (
    CITY,
    CLOISTER,
    FACING_SPOT,
    FIELD,
    GOODS,
    MOST_PIECES,
    NONE,
    PATTERN_SHOWN,
    PIECE_AT,
    PIECE_COUNT,
    PIECES,
    SPOTS,
    SPOTS_TOUCHED,
    TURNS_THAT_FIT,
)
from meeplehall_workers.bots.carcassonne.rules.game import (
    AROUND,
    BESIDE,
    FAR,
    LAID,
    MOST_SEATS,
    PER_SORT,
    SQUARES,
    WORDS,
    Feature,
    Game,
    features_of,
    step,
    within_a_row,
)
from meeplehall_workers.bots.carcassonne.rules.sets import (
    EMPTY,
    add_to,
    only,
    read,
    without,
    write,
)
from meeplehall_workers.bots.compiling import kernel
from meeplehall_workers.bots.records import Array


@kernel
def list_placements(game: Game, kind: int, placements: Array) -> int:
    """Writes `4 * site + quarter turns` for each distinct way to lay a tile, and counts them.

    Reads `site_pattern`. Mirrors `placing.fits`.
    """
    count = 0
    for first in range(0, game.site_count, 16):
        fitting = 0
        for place in range(16):  # Nothing fits the sites past the last, whose pattern is 0.
            fitting |= TURNS_THAT_FIT[kind, game.site_pattern[first + place]] << 4 * place
        while fitting:
            placements[count] = 4 * first + lowest_bit(fitting)
            fitting &= fitting - 1
            count += 1
    return count


@kernel
def lay(game: Game, site: int, face: int) -> None:
    """Lays a tile that fits. Mirrors `Board.with_tile`, and keeps `features.feature_at` current."""
    square = game.site_square[site]
    game.grid[square] = LAID
    game.last_face = face
    for piece in range(PIECE_COUNT[face]):
        game.last_features[piece] = _add_piece(game, site, face, piece)
    _note_cities(game, face)
    for number in features_of(game, CLOISTER):
        cloister = game.features[number]
        if within_a_row(cloister.square, square):
            cloister.open = empty_around(game, cloister.square)
    game.site_pattern[site] = 0
    game.spare_sites[game.spare_count] = site
    game.spare_count += 1
    for side in range(4):
        beside = step(square, BESIDE[side])
        if game.grid[beside] != LAID:
            _show_side(game, site_on(game, beside), face, side)
    game.tile_count += 1


@kernel
def site_on(game: Game, square: int) -> int:
    """The site on an empty square, which is opened in `grid` if there is none yet."""
    if game.grid[square] == FAR:
        if game.spare_count:
            game.spare_count -= 1
            site = game.spare_sites[game.spare_count]
        else:
            site = game.site_count
            game.site_count += 1
        game.grid[square] = site
        game.margin = min(game.margin, square, SQUARES - 1 - square)
        game.site_square[site] = square
        game.site_pattern[site] = 0
        for spot in range(SPOTS):
            game.facing[site * SPOTS + spot] = NONE
    site_there: int = game.grid[square]
    return site_there


@kernel
def count_owners(feature: Feature) -> None:
    """Sets `owners` from `figures`. Mirrors `features.owners`."""
    most = 1
    feature.owners = 0
    for seat in range(MOST_SEATS):
        if feature.figures[seat] > most:
            most = feature.figures[seat]
            feature.owners = 0
        if feature.figures[seat] == most:
            feature.owners |= 1 << seat


@kernel
def _add_piece(game: Game, site: int, face: int, piece: int) -> int:
    """Joins a piece and all that it is `facing` into one feature, and gives its number."""
    shape = PIECES[face, piece]
    if (shape.sort == FIELD and not game.has_farmers) or (shape.is_garden and not game.has_abbots):
        return NONE
    number = NONE
    touching = spots = shape.spots & SPOTS_TOUCHED[game.site_pattern[site]]
    while spots:
        met = game.facing[site * SPOTS + lowest_bit(spots)]
        spots &= spots - 1
        if number == NONE:
            number = met
        elif met != number:
            _join(game, number, met)
    if number == NONE:
        number = shape.sort * PER_SORT + game.feature_count[shape.sort]
        game.feature_count[shape.sort] += 1
        _clear(game.features[number])
    feature = game.features[number]
    write(feature.gaps, without(read(feature.gaps), only(site)))
    feature.square = game.site_square[site]
    if shape.sort < FIELD:
        feature.open += count_bits(shape.spots) - 2 * count_bits(touching)
        feature.shields += shape.shields
        feature.is_all_or_nothing |= shape.is_all_or_nothing == 1
        if shape.goods != NONE:
            feature.goods[shape.goods] += 1
        _include(feature.members, game.tile_count)
    return number


@kernel
def _join(game: Game, kept: int, lost: int) -> None:
    """Adds one feature to another, and renames it in `facing`, `last_features` and fields."""
    whole, part = game.features[kept], game.features[lost]
    for word in range(WORDS):
        whole.members[word] |= part.members[word]
    add_to(whole.gaps, read(part.gaps))
    whole.open += part.open
    whole.shields += part.shields
    whole.is_all_or_nothing |= part.is_all_or_nothing
    for kind in range(GOODS):
        whole.goods[kind] += part.goods[kind]
    whole.big_meeples |= part.big_meeples
    whole.builders |= part.builders
    whole.pigs |= part.pigs
    if part.owners:
        for seat in range(MOST_SEATS):
            whole.figures[seat] += part.figures[seat]
        count_owners(whole)
    _clear(part)

    _rename(game.facing, game.site_count * SPOTS, lost, kept)
    _rename(game.last_features, MOST_PIECES, lost, kept)
    if lost < PER_SORT:
        for field in features_of(game, FIELD):
            cities = game.features[field].members
            if cities[lost >> 6] >> (lost & 63) & 1:
                cities[lost >> 6] ^= 1 << (lost & 63)
                _include(cities, kept)


@kernel
def _note_cities(game: Game, face: int) -> None:
    """Records the cities that the last tile completes or its fields border, and takes goods."""
    for piece in range(PIECE_COUNT[face]):
        shape, number = PIECES[face, piece], game.last_features[piece]
        if shape.sort == CITY and not game.features[number].open:
            _include(game.complete_cities, number)
            _take_goods(game, game.features[number])
        cities = shape.cities_beside if game.has_farmers else 0
        while cities:
            _include(game.features[number].members, game.last_features[lowest_bit(cities)])
            cities &= cities - 1


@kernel
def _take_goods(game: Game, city: Feature) -> None:
    """Moves the `goods` of a city to the mover's."""
    for kind in range(GOODS):
        game.goods[game.mover * GOODS + kind] += city.goods[kind]
        city.goods[kind] = 0


@kernel
def _show_side(game: Game, site: int, face: int, side: int) -> None:
    """Enters a side of the last tile in the `site_pattern` and `facing` of the site beside it."""
    game.site_pattern[site] += PATTERN_SHOWN[face, side]
    for spot in range(3 * side, 3 * side + 3):
        number = game.last_features[PIECE_AT[face, spot]]
        game.facing[site * SPOTS + FACING_SPOT[spot]] = number
        add_to(game.features[number].gaps, only(site))


@kernel
def empty_around(game: Game, square: int) -> int:
    """Counts in `grid` the empty squares around a cloister."""
    empty = 0
    for place in range(len(AROUND)):
        empty += game.grid[step(square, AROUND[place])] != LAID
    return empty


@kernel
def _clear(feature: Feature) -> None:
    for word in range(WORDS):
        feature.members[word] = 0
    for seat in range(MOST_SEATS):
        feature.figures[seat] = 0
    for kind in range(GOODS):
        feature.goods[kind] = 0
    write(feature.gaps, EMPTY)
    feature.owners = feature.big_meeples = feature.builders = feature.pigs = 0
    feature.open = feature.shields = 0
    feature.is_all_or_nothing = False


@kernel
def _rename(numbers: Array, count: int, old: int, new: int) -> None:
    for place in range(count):
        numbers[place] = new if numbers[place] == old else numbers[place]


@kernel
def _include(bit_set: Array, member: int) -> None:
    """Sets one bit of a bit set of several words."""
    bit_set[member >> 6] |= 1 << (member & 63)
