import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, unwrap } from "../api/client";
import { ApiError } from "../api/problem";
import { queries } from "../api/queries";
import { keepToken, keptToken, tokenRefused } from "../api/token";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { useTitle } from "./route";

async function signIn(token: string): Promise<void> {
  if (!/^[ -~]+$/.test(token)) throw new Error("A token has only plain ASCII characters.");
  const headers = { Authorization: `Bearer ${token}` };
  await unwrap(api.GET("/v1/simulations", { headers, params: { query: { limit: 1 } } }));
  keepToken(token);
  queries.removeQueries();
  tokenRefused.set(false);
}

export function TokenPage() {
  useTitle("Token");
  const [token, setToken] = useState("");
  const { mutate, error, isPending } = useMutation({ mutationFn: signIn });
  const wrong = error instanceof ApiError && error.status === 401;

  return (
    <main className="token-page">
      <form
        className="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          mutate(token.trim());
        }}
      >
        <span className="brand">
          <img src="/spar.svg" alt="" />
          Spar
        </span>
        <h1>
          {keptToken() ? "The service has another token now" : "This service asks for a token"}
        </h1>
        <Field
          label="Token"
          help="The value of SPAR_TOKEN where the service runs. This browser keeps it."
          error={wrong ? "That is not the service's token." : error?.message}
        >
          <input
            type="password"
            autoComplete="current-password"
            autoFocus
            required
            value={token}
            onChange={(event) => setToken(event.target.value)}
          />
        </Field>
        <Button type="submit" variant="primary" disabled={isPending}>
          Continue
        </Button>
      </form>
    </main>
  );
}
