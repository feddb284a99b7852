// The games on offer. All that the rest of the client knows of one is here:
//
//   id, name, typename     its GameKind, its name in addresses and words, and its type of Game
//   options                the rules that a new table or a quick match may switch on
//   mostSeats(rules)       how many a new table may seat
//   operations             the names of its `create`, `queue`, `hint` and `review`
//   turnOpeners            the events with which a turn begins
//   turnClosers            those of the moves that may follow within a turn, if there are any
//   isDealt(game)          whether there is anything to show on the table
//   turnKey(game)          changes whenever a choice that is half made no longer applies
//   turnNote(game)         what is special about the turn in play, if anything
//   Board                  a class, made with a LiveTable or a Replay: `view()`, `suggest(move)`
//   withoutSecrets(game)   if a seat has any: what to show while a shared device is handed over
//   sheetFooter(game)      if there are any: rows under the total, each a label and its cells
//   describePlayed(move)   if the board does not show it: the move that a review grades
//   cover()                its picture on the first page
//   describeEvent(event, { name, game, board }), describeMove(move, played), scoreLabel(line),
//   scoreCell(line, { seat, board })
//                          its part of the log, of hints and reviews, and of the score sheet

import { carcassonne } from "./carcassonne/kind.js";
import { parade } from "./parade/kind.js";

export const KINDS = [parade, carcassonne];

export const kindOf = (game) => KINDS.find((kind) => kind.typename === game.__typename);

/** The rules that a form's ticked boxes ask for. */
export const rulesFrom = (kind, fields) =>
  Object.fromEntries(kind.options.map((option) => [option, option in fields]));

export const kindWithId = (id) => KINDS.find((kind) => kind.id === id);

export const kindNamed = (name) => KINDS.find((kind) => kind.name === name) ?? KINDS[0];
