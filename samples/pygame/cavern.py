"""A lantern in a painted cavern. The arrows walk, and a click finds the way.

python cavern.py                    plays
python cavern.py --alone FILE.png   walks to the goal by itself, and saves the last picture
"""

import math
import sys
from collections.abc import Sequence
from pathlib import Path

import pygame

import cubby

PAINTING = Path(__file__).resolve().parent.parent / "painted" / "cavern.png"
RADIUS = 7
STRIDE = 3


class Game:
    def __init__(self) -> None:
        self.level = cubby.Level(cubby.cook(PAINTING, cubby.CookOptions(no_path_tables=True)).blob)
        places = {each.roles: each.center[:2] for each in self.level.list_objects()}
        self.goal = places[cubby.Role.GOAL]
        self.hero = cubby.Mover2(position=places[cubby.Role.SPAWN], shape=cubby.Shape2(radius=RADIUS))
        self.route: list[Sequence[float]] = []
        self.picture = pygame.image.load(PAINTING)

    def head_for(self, place: Sequence[float]) -> None:
        path = self.level.find_path2(cubby.Trip2(self.hero.position, place), cubby.PathOptions(radius=RADIUS + 0.5))
        self.route = [point.position for point in path.points]

    def step(self, heading: pygame.Vector2) -> None:
        self.route = [] if heading else self.route
        while self.route and math.dist(self.route[0], self.hero.position) < 0.01:
            self.route.pop(0)
        way = pygame.Vector2(*self.route[0]) - pygame.Vector2(*self.hero.position) if self.route else heading * STRIDE
        motion = way * STRIDE / max(way.length(), STRIDE)
        self.level.move2(self.hero, (motion.x, motion.y))

    def has_won(self) -> bool:
        return math.dist(self.hero.position, self.goal) < 2 * RADIUS

    def draw(self, screen: pygame.surface.Surface) -> None:
        shade = pygame.Surface(screen.get_size(), pygame.SRCALPHA)
        shade.fill((10, 8, 20, 170))
        light = self.level.find_sight2(self.hero.position, cubby.SightOptions(range=200))
        pygame.draw.polygon(shade, (255, 220, 140, 30), light.points)
        screen.blit(self.picture, (0, 0))
        screen.blit(shade, (0, 0))
        pygame.draw.circle(screen, (40, 110, 255), self.hero.position, RADIUS)


def play(game: Game, screen: pygame.surface.Surface) -> None:
    clock = pygame.time.Clock()
    while not game.has_won() and not pygame.event.get(pygame.QUIT):
        for click in pygame.event.get(pygame.MOUSEBUTTONDOWN):
            game.head_for(click.pos)
        pygame.event.clear()
        keys = pygame.key.get_pressed()
        game.step(pygame.Vector2(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]))
        game.draw(screen)
        pygame.display.flip()
        clock.tick(60)


def main() -> None:
    game = Game()
    screen = pygame.display.set_mode(game.picture.get_size())
    if sys.argv[1:2] == ["--alone"]:
        game.head_for(game.goal)
        for _ in range(2000):
            game.step(pygame.Vector2())
        game.draw(screen)
        pygame.image.save(screen, sys.argv[2])
    else:
        play(game, screen)
    print("won" if game.has_won() else "not won")


main()
