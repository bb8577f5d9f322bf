import { join } from "node:path";

const folder = process.env.SHEEPSKIN_TEST_DATA;

/** For `describe.skipIf`: tests on other people's data report themselves skipped without it. */
export const noOutsideData = !folder;
export const outsideData = (path: string) => join(folder ?? "", path);
