"""asyncio.sleep comes to an end."""
import asyncio


async def nap():
    await asyncio.sleep(0.05)
    return "awake"


print(asyncio.run(nap()))
