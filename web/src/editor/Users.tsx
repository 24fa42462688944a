import { KIND } from "../api/kinds";
import type { Address } from "../api/library";
import { iconOf } from "../library/icons";
import { href } from "../shell/route";

/** Links to definitions of any kinds. */
export function Users({ users }: { users: Address[] }) {
  return (
    <span className="users">
      {users.map(({ kind, id }) => {
        const Icon = iconOf(kind);
        return (
          <a key={`${kind}/${id}`} href={href(kind, id)}>
            <Icon role="img" aria-label={KIND[kind].noun} />
            <bdi>{id}</bdi>
          </a>
        );
      })}
    </span>
  );
}
