// A player's profile.

import { loading } from "../ui/controls.js";

export const playerPage = () => ({ view: loading });
