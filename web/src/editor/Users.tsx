import type { Address } from "../api/library";
import { NOUNS } from "../library/nouns";
import { href } from "../shell/route";

/** Links to definitions of any kinds. */
export function Users({ users }: { users: Address[] }) {
  return (
    <span className="users">
      {users.map(({ kind, id }) => {
        const { icon: Icon, noun } = NOUNS[kind];
        return (
          <a key={`${kind}/${id}`} href={href(kind, id)}>
            <Icon role="img" aria-label={noun} />
            <bdi>{id}</bdi>
          </a>
        );
      })}
    </span>
  );
}
