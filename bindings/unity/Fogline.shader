// A lit, textured surface under the fog, for the built-in pipeline. Not tried in Unity.
Shader "Fogline/Lit"
{
    Properties
    {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }

        CGPROGRAM
        #pragma surface Surface Lambert finalcolor:Final noforwardadd exclude_path:deferred exclude_path:prepass
        #pragma target 3.5
        #include "Fogline.hlsl"

        sampler2D _MainTex;
        fixed4 _Color;

        struct Input
        {
            float2 uv_MainTex;
            float3 worldPos;
        };

        void Surface(Input IN, inout SurfaceOutput o)
        {
            o.Albedo = tex2D(_MainTex, IN.uv_MainTex).rgb * _Color.rgb;
        }

        void Final(Input IN, SurfaceOutput o, inout fixed4 color)
        {
            color.rgb = FoglineApplyFacing(color.rgb, IN.worldPos, o.Normal);
        }
        ENDCG
    }
    FallBack "Diffuse"
}
