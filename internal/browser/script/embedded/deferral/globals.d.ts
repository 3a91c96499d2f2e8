declare const output: Record<string, unknown>;
