// Returns POISON_VALUE wherever GLSL leaves a result undefined, since a GPU may return anything there.
#define POISON_IF(T, value, is_undefined) mix(value, T(POISON_VALUE), is_undefined)
#define DEFINE_COMPONENTWISE(T, less_than, less_equal)                                                      \
	T poison_sqrt(T x)                                                                                  \
	{                                                                                                   \
		return POISON_IF(T, sqrt(x), less_than(x, T(0.0)));                                         \
	}                                                                                                   \
	T poison_inversesqrt(T x)                                                                           \
	{                                                                                                   \
		return POISON_IF(T, inversesqrt(x), less_equal(x, T(0.0)));                                 \
	}                                                                                                   \
	T poison_log(T x)                                                                                   \
	{                                                                                                   \
		return -POISON_IF(T, -log(x), less_equal(x, T(0.0)));                                       \
	}                                                                                                   \
	T poison_log2(T x)                                                                                  \
	{                                                                                                   \
		return -POISON_IF(T, -log2(x), less_equal(x, T(0.0)));                                      \
	}                                                                                                   \
	T poison_pow(T x, T y)                                                                              \
	{                                                                                                   \
		return POISON_IF(T, pow(x, y), less_than(x, mix(T(0.0), T(1e-37), less_equal(y, T(0.0))))); \
	}
#define LESS_THAN(a, b) ((a) < (b))
#define LESS_EQUAL(a, b) ((a) <= (b))
DEFINE_COMPONENTWISE(float, LESS_THAN, LESS_EQUAL)
DEFINE_COMPONENTWISE(vec2, lessThan, lessThanEqual)
DEFINE_COMPONENTWISE(vec3, lessThan, lessThanEqual)
DEFINE_COMPONENTWISE(vec4, lessThan, lessThanEqual)

#define DEFINE_NORMALIZE(T)                                              \
	T poison_normalize(T v)                                          \
	{                                                                \
		return dot(v, v) > 0.0 ? normalize(v) : T(POISON_VALUE); \
	}
DEFINE_NORMALIZE(vec2)
DEFINE_NORMALIZE(vec3)

float poison_acos(float x)
{
	return POISON_IF(float, acos(x), abs(x) > 1.0);
}
float poison_tanh(float x)
{
	return POISON_IF(float, tanh(x), abs(x) > 44.0);
}
float poison_smoothstep(float edge0, float edge1, float x)
{
	return POISON_IF(float, smoothstep(edge0, edge1, x), edge0 >= edge1);
}

#define sqrt poison_sqrt
#define inversesqrt poison_inversesqrt
#define log poison_log
#define log2 poison_log2
#define pow poison_pow
#define normalize poison_normalize
#define acos poison_acos
#define tanh poison_tanh
#define smoothstep poison_smoothstep
