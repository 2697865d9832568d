// Replaces NVIDIA's header of this name. The names of floats end in _F.
#pragma once

#define CUDART_INF __builtin_inf()
#define CUDART_NAN (-__builtin_nan(""))
#define CUDART_ZERO 0.0
#define CUDART_NEG_ZERO (-0.0)
#define CUDART_ONE 1.0
#define CUDART_MIN_DENORM 0x1p-1074
#define CUDART_SQRT_TWO 1.4142135623730951
#define CUDART_SQRT_HALF 0.7071067811865476
#define CUDART_THIRD 0.3333333333333333
#define CUDART_PI 3.141592653589793
#define CUDART_PIO2 1.5707963267948966  // pi over 2
#define CUDART_PIO4 0.7853981633974483
#define CUDART_3PIO4 2.356194490192345
#define CUDART_2_OVER_PI 0.6366197723675814
#define CUDART_L2E 1.4426950408889634  // log2(e)
#define CUDART_L2T 3.321928094887362   // log2(10)
#define CUDART_LG2 0.3010299956639812  // log10(2)
#define CUDART_LGE 0.4342944819032518  // log10(e)
#define CUDART_LN2 0.6931471805599453
#define CUDART_LNT 2.302585092994046  // ln(10)
#define CUDART_LNPI 1.1447298858494002
#define CUDART_TWOTHIRD 0.6666666666666666
#define CUDART_SQRT_2PI 2.5066282746310007
#define CUDART_SQRT_PIO2 1.2533141373155003
#define CUDART_SQRT_2OPI 0.7978845608028654  // sqrt(2 / pi)
#define CUDART_TWO_TO_23 0x1p23
#define CUDART_TWO_TO_52 0x1p52
#define CUDART_TWO_TO_53 0x1p53
#define CUDART_TWO_TO_54 0x1p54

#define CUDART_INF_F __builtin_inff()
#define CUDART_NAN_F __builtin_nanf("0x3FFFFF")
#define CUDART_ZERO_F 0.0F
#define CUDART_NEG_ZERO_F (-0.0F)
#define CUDART_ONE_F 1.0F
#define CUDART_MIN_DENORM_F 0x1p-149F
#define CUDART_MAX_NORMAL_F 0x1.FFFFFEp127F
#define CUDART_NORM_HUGE_F CUDART_MAX_NORMAL_F
#define CUDART_SQRT_TWO_F static_cast<float>(CUDART_SQRT_TWO)
#define CUDART_SQRT_HALF_F static_cast<float>(CUDART_SQRT_HALF)
#define CUDART_THIRD_F static_cast<float>(CUDART_THIRD)
#define CUDART_PI_F static_cast<float>(CUDART_PI)
#define CUDART_PIO2_F static_cast<float>(CUDART_PIO2)
#define CUDART_PIO4_F static_cast<float>(CUDART_PIO4)
#define CUDART_3PIO4_F static_cast<float>(CUDART_3PIO4)
#define CUDART_2_OVER_PI_F static_cast<float>(CUDART_2_OVER_PI)
#define CUDART_L2E_F static_cast<float>(CUDART_L2E)
#define CUDART_L2T_F static_cast<float>(CUDART_L2T)
#define CUDART_LG2_F static_cast<float>(CUDART_LG2)
#define CUDART_LGE_F static_cast<float>(CUDART_LGE)
#define CUDART_LN2_F static_cast<float>(CUDART_LN2)
#define CUDART_LNT_F static_cast<float>(CUDART_LNT)
#define CUDART_LNPI_F static_cast<float>(CUDART_LNPI)
#define CUDART_SQRT_2_OVER_PI_F static_cast<float>(CUDART_SQRT_2OPI)
#define CUDART_TWO_TO_M126_F 0x1p-126F
#define CUDART_TWO_TO_23_F 0x1p23F
#define CUDART_TWO_TO_24_F 0x1p24F
#define CUDART_TWO_TO_31_F 0x1p31F
#define CUDART_TWO_TO_32_F 0x1p32F
#define CUDART_TWO_TO_126_F 0x1p126F
