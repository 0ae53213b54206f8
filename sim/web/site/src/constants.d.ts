// build/main.js puts these into the scripts.

declare const EXERCISES: import("./exercises/lessons.js").Exercise[];
declare const YOSYS_FILES: import("./workers/yosys-files.js").YosysFiles;
declare const XDC: string;
