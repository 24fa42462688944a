import { isKind } from "../api/kinds";
import type { Route } from "../shell/route";
import { Boundary, onDemand } from "../ui/Boundary";
import { DefinitionList } from "./DefinitionList";
import { FrameDataTable } from "./FrameDataTable";
import { LibraryNav } from "./LibraryNav";
import { ModelList } from "./ModelList";
import "./library.css";

const EditorPage = onDemand(() => import("../editor/EditorPage"));

export default function LibraryPage({ route: { section, id } }: { route: Route }) {
  if (isKind(section) && id !== undefined) {
    return (
      <Boundary key={section}>
        <EditorPage kind={section} id={id} />
      </Boundary>
    );
  }

  return (
    <div className="with-sidebar">
      <LibraryNav current={section} />
      {isKind(section) ? (
        <DefinitionList key={section} kind={section} />
      ) : section === "models" ? (
        <ModelList />
      ) : (
        <FrameDataTable />
      )}
    </div>
  );
}
