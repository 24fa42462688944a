/** Shorter names for the API's types of studies. */
import type { Schemas } from "../api/client";

export type Study = Schemas["Study"];
export type StudySummary = Schemas["StudySummary"];
export type StudyKind = Schemas["StudyKind"];
export type StudyRequest = Schemas["Study"]["request"];
export type Rate = Schemas["Rate"];
export type Doubt = Schemas["StudyWarning"];
export type DefinitionChanges = Schemas["DefinitionChanges"];
export type ActorResult = Schemas["ActorStatistics"];
export type Source = ActorResult["sources"][number];
export type Batch = Schemas["BatchResult"];
export type Compare = Schemas["CompareResult"];
export type Sweep = Schemas["SweepResult"];
export type Tune = Schemas["TuneResult"];
export type Matrix = Schemas["MatrixResult"];
export type Combos = Schemas["CombosResult"];
export type Repeated = Schemas["RepeatedResult"];
export type Diff = Schemas["Diff"];
export type ScenarioDiff = Diff["scenarios"][number];
