import { SSO_FAILURES } from "@headgate/shared/contract";
import { own } from "@headgate/shared/values";
import { Callout } from "../../components/states.tsx";

export default function SsoFailure({ code }: { code: string }) {
  return (
    <Callout tone="danger" role="alert" title="Single sign-on failed">
      {own<string>(SSO_FAILURES, code)}
    </Callout>
  );
}
