import { createContext, use } from "react";
import type { Study } from "../types";

/** What every part of a result needs to know of its study. */
export const Shown = createContext<{ study: Study; tickRate: number } | null>(null);

export const useShown = () => use(Shown)!;
