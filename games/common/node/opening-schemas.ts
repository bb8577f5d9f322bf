// The fields that every game's proving routes share.
import { Type } from "typebox";
import { FieldElement } from "../../../prover/service/schemas.js";

export const Context = FieldElement("The context that the contract gives this player");
export const Salt = FieldElement("The salt of the commitment");
export const FreshSalt = Type.Optional(FieldElement("A secret salt; best left out, for a random one"));

export const Opening = {
  commitment: Type.String(),
  salt: Type.String({ description: "Keep it secret, and keep it: nothing else opens the commitment." }),
};
