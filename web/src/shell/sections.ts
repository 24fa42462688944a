import {
  ChartColumn,
  GitCompareArrows,
  Link2,
  Library,
  Swords,
  type LucideIcon,
} from "lucide-react";
import { lazy, type ComponentType } from "react";
import { KINDS } from "../api/kinds";
import type { Route } from "./route";

export interface Section {
  title: string;
  icon: LucideIcon;
  /** The first parts of the routes that it shows. Its link leads to the first. */
  paths: readonly string[];
  page: ComponentType<{ route: Route }>;
}

const StudiesPage = lazy(() => import("../studies/StudiesPage"));

/** In the order of the navigation bar. Each page's code is fetched when it is first opened. */
export const SECTIONS: Section[] = [
  {
    title: "Simulations",
    icon: Swords,
    paths: ["simulations", ""],
    page: lazy(() => import("../simulations/SimulationsPage")),
  },
  {
    title: "Library",
    icon: Library,
    paths: ["library", "models", "frame-data", ...KINDS],
    page: lazy(() => import("../library/LibraryPage")),
  },
  { title: "Studies", icon: ChartColumn, paths: ["studies"], page: StudiesPage },
  { title: "Combos", icon: Link2, paths: ["combos"], page: StudiesPage },
  { title: "Diff", icon: GitCompareArrows, paths: ["diff"], page: StudiesPage },
];
