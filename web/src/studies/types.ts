/** Shorter names for the API's types of studies. */
import type { Schemas } from "../api/client";
import type { JsonObject } from "../api/json";

/** The viewer reads a request by its schema (kinds.ts), so only these members have types. */
export type StudyRequest = JsonObject & { kind: StudyKind; library?: boolean };
export type Study = Omit<Schemas["Study"], "request"> & { request: StudyRequest };
export type StudySummary = Schemas["StudySummary"];
export type StudyKind = Schemas["StudyKind"];

export type Rate = Schemas["Rate"];
export type StudyWarning = Schemas["StudyWarning"];
export type DefinitionChanges = Schemas["DefinitionChanges"];
export type ActorResult = Schemas["ActorStatistics"];
export type Source = ActorResult["sources"][number];
export type Batch = Schemas["BatchResult"];
export type Compare = Schemas["CompareResult"];
export type Sweep = Schemas["SweepResult"];
export type Tune = Schemas["TuneResult"];
export type Matrix = Schemas["MatrixResult"];
export type Learn = Schemas["LearnProgress"] & Partial<Schemas["LearnResult"]>;
export type Learner = Schemas["Learner"];
/** The result of a `learn` study that is done. */
export type Learned = Batch &
  Learn &
  Required<Pick<Learn, "skills" | "verdict" | "findings" | "pack">>;

export type Repeated = Schemas["RepeatedResult"];
export type Diff = Schemas["Diff"];
export type ScenarioDiff = Diff["scenarios"][number];
