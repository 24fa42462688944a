import { Plus } from "lucide-react";
import { href, type Route } from "../shell/route";
import { HistoryList } from "../ui/HistoryList";
import { NewStudy } from "./form/NewStudy";
import { hasOwnPage, useStudyKinds } from "./kinds";
import { figuresOf, gistOf, titleOf } from "./outline";
import { StateBadge } from "./StateBadge";
import { useStudies } from "./studies";
import { StudyView } from "./StudyView";
import "./studies.css";

export default function StudiesPage({ route: { section, id, params } }: { route: Route }) {
  const kinds = useStudyKinds().data ?? [];
  return (
    <div className={`with-sidebar ${id === undefined ? "" : "has-item"}`}>
      <aside className="panel">
        <div className="sidebar-form stack">
          <a className="button" href={href("studies")}>
            <Plus aria-hidden />
            New study
          </a>
        </div>
        <header className="sidebar-title row">
          <h2>Recent</h2>
        </header>
        <HistoryList
          label="Recent studies"
          query={useStudies()}
          current={id}
          empty="No study has run yet. Those that your tools start appear here too."
          describe={(study) => ({
            link: href("studies", study.id),
            title: titleOf(study),
            detail: (
              <>
                {study.state !== "done" && <StateBadge study={study} />}
                <span className="ellipsis numeric">{figuresOf(study)}</span>
              </>
            ),
            note: gistOf(study, kinds),
          })}
        />
      </aside>
      {id === undefined ? (
        <NewStudy
          key={`${section} ${params}`}
          kind={hasOwnPage(section) ? section : (params.get("kind") ?? "batch")}
          params={params}
        />
      ) : (
        <StudyView key={id} id={id} />
      )}
    </div>
  );
}
