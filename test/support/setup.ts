// Runs before each test file.
import fc from "fast-check";
import { afterAll } from "vitest";
import { removeProjects } from "./circom-project.js";

afterAll(removeProjects);

// Property tests draw the same cases on every run; set SEED to explore others.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 1) });
