"""Redraws the icons and the picture of a link's preview: `python -m tests.bench.pictures`."""

import asyncio
from pathlib import Path

from tests.bench.screenshots import save
from tests.browser.devices import chromium

STATIC = Path(__file__).parents[2] / "client" / "public" / "static"

# A home screen may cut the corners off, so the ground fills the square.
ICON = '<body style="margin: 0; padding: 12vw; background: #0b5345">{icon}'

PREVIEW = """
<style>
  body { margin: 0; height: 100vh; display: grid; place-content: center; gap: 56px;
          background: radial-gradient(circle at 50% 70%, #14785f, #0b5345 70%);
          font: bold 120px system-ui, sans-serif; color: white; text-align: center }
  em { color: #ffc845; font-style: normal }
  p { display: flex; gap: 28px; margin: 0; align-items: center }
  b { width: 170px; line-height: 236px; border-radius: 22px; background: #fffdf6; color: #17251f;
       box-shadow: 0 10px 0 #0004 }
  b:nth-child(odd) { rotate: -4deg }
  b:nth-child(even) { rotate: 3deg }
</style>
<div>race<em>24</em></div>
<p><b>4</b><b>6</b><b>7</b><b>8</b><em>= 24</em></p>
"""


async def main():
    icon = ICON.format(icon=(STATIC / "icon.svg").read_text(encoding="utf-8"))
    pictures = {f"icon-{size}": (icon, size, size) for size in (192, 512)}
    pictures["preview"] = (PREVIEW, 1200, 630)
    async with chromium() as browser:
        for name, (source, width, height) in pictures.items():
            page = await browser.new_page(viewport={"width": width, "height": height})
            await page.set_content(source)
            save(await page.screenshot(), STATIC / "pictures" / f"{name}.png")


if __name__ == "__main__":
    asyncio.run(main())
