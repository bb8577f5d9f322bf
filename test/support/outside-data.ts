export { noOutsideData, outsideData } from "../../scripts/outside-data.js";
