"""Drawing the picture in the window, at a whole number of pixels to each of its own."""

import pygame

from zxruntime.hosts.picture import HEIGHT, MARGIN, PALETTE, ROWS, WIDTH, to_pixels

FRAMED = WIDTH + 2 * MARGIN, HEIGHT + 2 * MARGIN
_BANDS = [slice(8 * WIDTH * row, 8 * WIDTH * (row + 1)) for row in range(ROWS)]


def scale_for(width: int, height: int) -> int:
    return max(min(width // FRAMED[0], height // FRAMED[1]), 1)


class Canvas:
    def __init__(self) -> None:
        self._pixels = bytearray(WIDTH * HEIGHT)
        self._surface = pygame.image.frombuffer(self._pixels, (WIDTH, HEIGHT), "P")
        self._surface.set_palette(PALETTE)
        self._picture = b""
        self._frame: tuple[tuple[int, int], int] | None = None  # the window's size, and the border

    def forget(self) -> None:
        """What the window shows has been lost."""
        self._frame = None

    def draw(self, window: pygame.Surface, picture: bytes, border: int) -> pygame.Rect | None:
        """Draw what has changed, and give the area that holds it."""
        rows = self._update(picture)
        frame = window.get_size(), border
        if frame == self._frame:
            return self._blit(window, rows[0], rows[-1] + 1) if rows else None
        self._frame = frame
        window.fill(PALETTE[border])
        self._blit(window, 0, ROWS)
        return window.get_rect()

    def _update(self, picture: bytes) -> list[int]:
        if picture == self._picture:
            return []
        self._picture = picture
        old, new = bytes(self._pixels), to_pixels(picture)
        self._pixels[:] = new
        return [row for row, band in enumerate(_BANDS) if old[band] != new[band]]

    def _blit(self, window: pygame.Surface, first: int, end: int) -> pygame.Rect:
        width, height = window.get_size()
        scale = scale_for(width, height)
        band = self._surface.subsurface(0, 8 * first, WIDTH, 8 * (end - first))
        scaled = pygame.transform.scale(band, (WIDTH * scale, band.get_height() * scale))
        top = (height - HEIGHT * scale) // 2 + 8 * first * scale
        return window.blit(scaled, ((width - WIDTH * scale) // 2, top))
