import { ACCOUNT } from "../../ui/addresses.js";

export const accountSection = (...path) => [ACCOUNT, ...path].join("/");
