import { Box, SimpleGrid, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { CSSProperties, ReactElement } from "react";
import { Link } from "wouter";
import { useGamePages } from "../games/list.js";
import { useSite } from "../session/site.js";

export function Home(): ReactElement {
  useDocumentTitle("Sheepskin");
  const { localChain } = useSite();
  return (
    <Stack gap="xl" py={{ base: "xs", sm: "md" }}>
      <Stack gap="xs" maw={880}>
        <Title fz={{ base: 30, sm: 44 }} lh={1.15} textWrap="balance">
          Keep your secret. Prove your move.
        </Title>
        <Text c="dimmed" fz={{ sm: "lg" }} textWrap="pretty">
          Games of hidden information, on chain. Your browser proves that each hidden move is legal, and the move itself
          stays with you.{localChain && " You have a test account with free ETH, and bots are ready to play."}
        </Text>
      </Stack>
      <SimpleGrid cols={{ base: 1, xs: 2, lg: 4 }}>
        {useGamePages().map(({ path, title, summary, cover, hue }) => (
          <Link key={path} href={`/${path}`} className="game-card" style={{ "--hue": hue } as CSSProperties}>
            <div className="cover" aria-hidden>
              {cover}
            </div>
            <Box p="md">
              <Title order={2} size="h4" mb={4}>
                {title}
              </Title>
              <Text size="sm" c="dimmed">
                {summary}
              </Text>
            </Box>
          </Link>
        ))}
      </SimpleGrid>
    </Stack>
  );
}
