// The page script alone, for a module that runs without the loader.

import { installPageScript } from "../../page/install.js";

installPageScript();
