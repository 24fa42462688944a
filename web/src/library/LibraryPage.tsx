import { lazy } from "react";

import { isKind } from "../api/kinds";
import type { Route } from "../shell/route";
import { Boundary } from "../ui/Boundary";
import { DefinitionList } from "./DefinitionList";
import { FrameDataTable } from "./FrameDataTable";
import { LibraryNav } from "./LibraryNav";
import { ModelList } from "./ModelList";
import "./library.css";

const EditorPage = lazy(() => import("../editor/EditorPage"));

export default function LibraryPage({ route: { section, id } }: { route: Route }) {
  if (isKind(section) && id !== undefined) {
    return (
      <Boundary key={section}>
        <EditorPage kind={section} id={id} />
      </Boundary>
    );
  }
  const shown = section === "library" ? "skills" : section;
  return (
    <div className="with-sidebar">
      <LibraryNav current={shown} />
      {isKind(shown) ? (
        <DefinitionList key={shown} kind={shown} />
      ) : shown === "models" ? (
        <ModelList />
      ) : (
        <FrameDataTable />
      )}
    </div>
  );
}
