/** The failure text for a call to a tool that has been unregistered, as envelope.Gone in Go. */
export const goneMessage = "This tool is no longer offered; list the tools again.";
