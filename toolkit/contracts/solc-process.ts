import solc from "solc";

// The callback takes the error of a parent that has gone, and the process then ends by itself.
process.on("message", (standardJson: string) => process.send?.(solc.compile(standardJson), () => {}));
