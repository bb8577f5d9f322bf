import {
  ActionIcon,
  AppShell,
  Burger,
  Button,
  Container,
  Divider,
  Group,
  NavLink,
  useComputedColorScheme,
  useMantineColorScheme,
} from "@mantine/core";
import { useDidUpdate, useDisclosure } from "@mantine/hooks";
import { House, type LucideIcon, Moon, Settings, Sun } from "lucide-react";
import { type ReactElement, type ReactNode, useRef } from "react";
import { Link, useLocation } from "wouter";
import { useGamePages } from "../games/list.js";
import { AccountMenu } from "./account-menu.js";
import { StatusBar } from "./status-bar.js";

export function Layout({ children }: { children: ReactNode }): ReactElement {
  const [menuOpen, menu] = useDisclosure();
  const main = useRef<HTMLElement>(null);
  const section = useLocation()[0].split("/")[1];
  // As a page load would, so that the keyboard goes on from the new page's top.
  useDidUpdate(() => {
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [section]);

  const link = (path: string, label: string, Icon: LucideIcon): ReactElement => (
    <NavLink
      key={path}
      component={Link}
      href={`/${path}`}
      label={label}
      leftSection={<Icon size={18} />}
      aria-current={section === path ? "page" : undefined}
      onClick={menu.close}
    />
  );
  return (
    <AppShell
      header={{ height: 56 }}
      footer={{ height: 36 }}
      navbar={{ width: 224, breakpoint: "md", collapsed: { mobile: !menuOpen } }}
      padding={{ base: "sm", sm: "lg" }}
      transitionDuration={0}
    >
      <AppShell.Header>
        <Button className="skip-link" onClick={() => main.current?.focus()}>
          Skip to the game
        </Button>
        <Group h="100%" px="sm" gap="xs" wrap="nowrap">
          <Burger
            opened={menuOpen}
            onClick={menu.toggle}
            hiddenFrom="md"
            size="sm"
            aria-label="Games"
            aria-expanded={menuOpen}
          />
          <Link href="/" className="brand" aria-label="Sheepskin">
            <img src="logo.svg" alt="" width={32} height={32} />
            <span>Sheepskin</span>
          </Link>
          <AccountMenu />
          <ModeSwitch />
        </Group>
      </AppShell.Header>
      <AppShell.Navbar p="xs" className="menu" data-open={menuOpen}>
        {link("", "Home", House)}
        <Divider my="xs" />
        {useGamePages().map(({ path, title, icon }) => link(path, title, icon))}
        <Divider my="xs" />
        {link("settings", "Settings", Settings)}
      </AppShell.Navbar>
      <AppShell.Main ref={main} tabIndex={-1}>
        <Container size={1100} px={0}>
          {children}
        </Container>
      </AppShell.Main>
      <AppShell.Footer>
        <StatusBar />
      </AppShell.Footer>
    </AppShell>
  );
}

function ModeSwitch(): ReactElement {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === "dark" ? "light" : "dark";
  return (
    <ActionIcon
      variant="default"
      size={36}
      aria-label={`Switch to ${other} mode`}
      onClick={() => setColorScheme(other)}
    >
      {other === "dark" ? <Moon size={18} /> : <Sun size={18} />}
    </ActionIcon>
  );
}
