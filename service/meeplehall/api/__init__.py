"""GraphQL. A resolver only translates: input to a command, a sight to a type."""
