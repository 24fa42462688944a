import {
  ChartColumn,
  GitCompareArrows,
  Link2,
  Library,
  Swords,
  type LucideIcon,
} from "lucide-react";
import type { ComponentType } from "react";
import { LISTED_KINDS } from "../library/icons";
import { onDemand } from "../ui/Boundary";
import type { Route } from "./route";

export interface Section {
  title: string;
  icon: LucideIcon;
  /** The addresses that it shows, which docs/viewer.md lists. Its link leads to the first. */
  paths: readonly string[];
  page: ComponentType<{ route: Route }>;
}

const StudiesPage = onDemand(() => import("../studies/StudiesPage"));

/** In the order of the navigation bar. Each page's code is fetched when it is first opened. */
export const SECTIONS: Section[] = [
  {
    title: "Simulations",
    icon: Swords,
    paths: ["simulations", "simulations/{id}", ""],
    page: onDemand(() => import("../simulations/SimulationsPage")),
  },
  {
    title: "Library",
    icon: Library,
    paths: [...LISTED_KINDS.flatMap((kind) => [kind, `${kind}/{id}`]), "models", "frame-data"],
    page: onDemand(() => import("../library/LibraryPage")),
  },
  { title: "Studies", icon: ChartColumn, paths: ["studies", "studies/{id}"], page: StudiesPage },
  { title: "Combos", icon: Link2, paths: ["combos"], page: StudiesPage },
  { title: "Diff", icon: GitCompareArrows, paths: ["diff"], page: StudiesPage },
];
