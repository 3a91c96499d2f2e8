// Deferred unregistration alone, for a module that runs without the loader on an old host.
// Go evaluates it as the body of a function whose parameter is output.

import { deferUnregistration } from "../../page/deferral.js";

output.deferUnregistration = deferUnregistration;
