// The operations in ../graphql/, by name, each with the fragments that it needs.

const FILES = "accounts social hall tournaments table replay parade carcassonne".split(" ");

async function read(file) {
  const response = await fetch(new URL(`../graphql/${file}.graphql`, import.meta.url));
  return response.text();
}

const definitions = (await Promise.all(FILES.map(read)))
  .join("\n")
  .split(/^(?=query|mutation|subscription|fragment)/m)
  .map((text) => {
    const [, keyword, name] = text.match(/(\w+) (\w+)/);
    return [keyword === "fragment" ? `...${name}` : name, text];
  });

const texts = new Map(definitions);

export function textOf(operation) {
  const needed = new Set([operation]);
  // A Set's loop also visits what is added during it.
  for (const name of needed) {
    for (const spread of texts.get(name).match(/\.\.\.\w+/g) ?? []) needed.add(spread);
  }
  return Array.from(needed, (name) => texts.get(name)).join("");
}
