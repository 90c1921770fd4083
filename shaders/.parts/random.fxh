// Random numbers from whole-number arithmetic, which every driver does alike.

uint Scramble(uint bits)
{
    bits = (bits ^ (bits >> 16)) * 0x45d9f3b;
    bits = (bits ^ (bits >> 16)) * 0x45d9f3b;
    return bits ^ (bits >> 16);
}

// Three numbers from 0 to 1 for each cell of a lattice.
float3 Random(int3 cell)
{
    uint bits = Scramble((uint)cell.x * 73856093 + (uint)cell.y * 19349663 + (uint)cell.z * 83492791 + 1);
    return float3(bits & 1023, (bits >> 10) & 1023, (bits >> 20) & 1023) / 1023;
}

// Gradient noise, from about -1 to 1. It repeats after `cells`, a power of two.
float Perlin(float3 place, int cells)
{
    int3 cell = (int3)floor(place);
    float3 within = frac(place), eased = within * within * within * (within * (within * 6 - 15) + 10);
    float sum = 0;
    [unroll] for (int i = 0; i < 8; i++)
    {
        int3 corner = int3(i & 1, (i >> 1) & 1, i >> 2);
        float3 weights = lerp(1 - eased, eased, corner);
        int3 wrapped = ((cell + corner + cells / 2) & (cells - 1)) - cells / 2;
        sum += dot(Random(wrapped) * 2 - 1, within - corner) * weights.x * weights.y * weights.z;
    }
    return sum * 1.5;
}
