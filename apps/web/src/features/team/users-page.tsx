import type { Schemas } from "@headgate/client";
import { Button, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import {
  Ban,
  CircleCheck,
  ClockAlert,
  Link2,
  Mail,
  MonitorSmartphone,
  Pencil,
  Trash2,
  UserPlus,
  Users,
} from "lucide-react";
import { useState } from "react";
import type { Look } from "../../components/badges.tsx";
import { timeColumn } from "../../components/columns.tsx";
import { ConfirmAction } from "../../components/confirm-action.tsx";
import { filtersBy, NoMatch, SearchAndChoices, useFiltered } from "../../components/filters.tsx";
import { Section } from "../../components/page.tsx";
import { RowMenu } from "../../components/row-menu.tsx";
import { type Column, RowTable } from "../../components/row-table.tsx";
import { ShownOnce } from "../../components/shown-once.tsx";
import { EmptyState, Loaded, ProblemAlert } from "../../components/states.tsx";
import { Tag } from "../../components/tag.tsx";
import { Time } from "../../components/time.tsx";
import { allPages, api, unwrap } from "../../lib/api.ts";
import { useSession } from "../../lib/session.ts";
import { GrantSummary } from "./grant.tsx";
import { InviteDialog, type Invited, UserDialog } from "./user-dialogs.tsx";

type User = Schemas["User"];

/** The provider has not confirmed them lately, so their sessions and tokens have stopped until they sign in. */
const standingOf = ({ status, ssoUntil }: User) =>
  status === "active" && ssoUntil && Date.parse(ssoUntil) <= Date.now() ? "lapsed" : status;

const LOOKS: Record<ReturnType<typeof standingOf>, Look> = {
  active: { label: "Active", tone: "success", icon: CircleCheck },
  invited: { label: "Invited", tone: "info", icon: Mail },
  lapsed: { label: "Lapsed", tone: "warning", icon: ClockAlert },
  disabled: { label: "Disabled", tone: "neutral", icon: Ban },
};

const FILTERS = filtersBy(LOOKS, standingOf);

const textsOf = ({ name, email, role, tenants }: User) => [name, email, role, ...(tenants ?? [])];
const pathOf = ({ id }: User) => ({ params: { path: { id } } });

export function UsersPage() {
  const navigate = useNavigate();
  const me = useSession()?.userId;
  const users = useQuery({
    queryKey: ["team", "users"],
    queryFn: () => allPages((cursor) => api.GET("/users", { params: { query: { cursor, limit: 1000 } } })),
  });
  const [inviting, setInviting] = useState(false);
  const [invited, setInvited] = useState<Invited>();
  const [asked, setAsked] = useState<{ to: "edit" | "disable" | "delete"; user: User }>();
  const close = () => setAsked(undefined);

  const setDisabled = (user: User, disabled: boolean) =>
    unwrap(api.PATCH("/users/{id}", { ...pathOf(user), body: { disabled } })).then(() => users.refetch());
  const remove = (user: User) => unwrap(api.DELETE("/users/{id}", pathOf(user))).then(() => users.refetch());
  const reinvite = async (user: User) =>
    setInvited({ email: user.email, invitation: await unwrap(api.POST("/users/{id}/invitation", pathOf(user))) });
  /** The actions that need no dialog. */
  const direct = useMutation({ mutationFn: (act: () => Promise<unknown>) => act() });

  function menuOf(user: User) {
    const [disabled, other] = [user.status === "disabled", user.id !== me];
    const ask = (to: "edit" | "disable" | "delete") => () => setAsked({ to, user });
    return (
      <RowMenu
        name={user.email}
        actions={[
          !user.sso && { label: "Edit…", icon: Pencil, run: ask("edit") },
          !user.sso &&
            !disabled && {
              label: user.status === "invited" ? "New invitation" : "Link to reset the password",
              icon: Link2,
              run: () => direct.mutate(() => reinvite(user)),
            },
          user.status === "active" && {
            label: "Sessions",
            icon: MonitorSmartphone,
            run: () => navigate({ to: "/team/sessions", search: { q: user.email } }),
          },
          disabled && { label: "Enable", icon: CircleCheck, run: () => direct.mutate(() => setDisabled(user, false)) },
          other && !disabled && { label: "Disable…", icon: Ban, run: ask("disable") },
          other && { label: "Delete…", icon: Trash2, danger: true, run: ask("delete") },
        ]}
      />
    );
  }

  const columns: Column<User>[] = [
    {
      header: "User",
      width: "3fr",
      cell: ({ id, name, email, sso }) => (
        <>
          <Text span inherit fw={550}>
            {name}
          </Text>
          {name !== email && <span className="muted">{email}</span>}
          {id === me && <Tag>You</Tag>}
          {sso && <Tag title="The role comes from the provider's groups.">Single sign-on</Tag>}
        </>
      ),
    },
    { header: "Access", width: "2fr", cell: ({ role, tenants }) => <GrantSummary role={role} tenants={tenants} /> },
    {
      header: "Status",
      width: "110px",
      cell(user) {
        const until = user.ssoUntil && new Date(user.ssoUntil).toLocaleString();
        const title = until
          ? `Confirmed by the provider until ${until}. After that, their sessions and tokens stop until they sign in.`
          : undefined;
        return <Tag plain {...LOOKS[standingOf(user)]} title={title} />;
      },
    },
    timeColumn("Last sign-in", "140px", ({ lastSignInAt }) => lastSignInAt),
    { header: "Actions", width: "28px", actions: true, cell: menuOf },
  ];

  const invite = (
    <Button leftSection={<UserPlus size={15} />} onClick={() => setInviting(true)}>
      Invite user
    </Button>
  );
  const { shown, choices } = useFiltered(users.data ?? [], textsOf, FILTERS);
  return (
    <Section
      title="Users"
      description="People who sign in to the console."
      actions={users.data?.length !== 0 && invite}
    >
      <ProblemAlert error={direct.error} />
      <Loaded query={users}>
        {(all) =>
          all.length === 0 ? (
            <EmptyState icon={Users} title="No users yet" actions={invite}>
              Give each person an account, starting with yourself. The audit log then says who did what, and a second
              person can approve a plan.
            </EmptyState>
          ) : (
            <>
              <SearchAndChoices label="Search users" choices={choices} />
              {shown.length > 0 ? (
                <RowTable label="Users" columns={columns} items={shown} keyOf={({ id }) => id} />
              ) : (
                <NoMatch noun="user" />
              )}
            </>
          )
        }
      </Loaded>
      {inviting && <InviteDialog onInvited={setInvited} onClose={() => setInviting(false)} />}
      {invited && !inviting && (
        <ShownOnce
          title={`Link for ${invited.email}`}
          label="Invitation link"
          secret={invited.invitation.url}
          onClose={() => setInvited(undefined)}
        >
          Headgate sends no email, so pass this on yourself. Whoever opens it chooses the password. It works once, and
          expires <Time at={invited.invitation.expiresAt} />.
        </ShownOnce>
      )}
      {asked?.to === "edit" && <UserDialog user={asked.user} onClose={close} />}
      {asked?.to === "disable" && (
        <ConfirmAction
          title={`Disable ${asked.user.email}?`}
          confirm="Disable user"
          act={() => setDisabled(asked.user, true)}
          onClose={close}
        >
          Their sessions end now, their runs are cancelled, and any invitation link is dead. They cannot sign in, and
          their tokens do not work, until you enable them again.
        </ConfirmAction>
      )}
      {asked?.to === "delete" && (
        <ConfirmAction
          title={`Delete ${asked.user.email}?`}
          confirm="Delete user"
          act={() => remove(asked.user)}
          onClose={close}
        >
          Their sessions and the tokens that they made go too, for good. The audit log keeps what they did.
        </ConfirmAction>
      )}
    </Section>
  );
}
