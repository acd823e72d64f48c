/* Adds shared handles and a busy GPU to Wine's Direct3D, by patching its vtables. */
#include "mock_internal.h"

#include <dxgi1_2.h>

#include "harness.h"

ID3D11Device *d3d_device;
ID3D11DeviceContext *d3d_context;
static HANDLE nt_handle;
static ID3D11DeviceContextVtbl wine_context_functions;

void assert_nt_handle_closed(void)
{
	ck_assert(!nt_handle || !GetHandleInformation(nt_handle, &(DWORD){0}));
	nt_handle = nullptr;
}

static HRESULT create_shared_handle(enum ocean_handle_type type, HANDLE *handle)
{
	ck_assert(newest_shared_texture->desc.MiscFlags & D3D11_RESOURCE_MISC_SHARED);
	ck_assert(!(newest_shared_texture->desc.MiscFlags & D3D11_RESOURCE_MISC_SHARED_NTHANDLE) ==
		  (type == OCEAN_HANDLE_D3D11_KMT));
	if (mock.faults[type] == FAULT_NO_HANDLE)
		return E_INVALIDARG;
	newest_shared_texture->type = type;
	*handle = newest_shared_texture->handle = CreateEventW(nullptr, FALSE, FALSE, nullptr);
	if (type == OCEAN_HANDLE_D3D11_NT)
		nt_handle = *handle;
	return S_OK;
}

static HRESULT create_nt_handle(IDXGIResource1 *resource, const SECURITY_ATTRIBUTES *attributes, DWORD access,
				const WCHAR *name, HANDLE *handle)
{
	ck_assert(access & DXGI_SHARED_RESOURCE_WRITE);
	return create_shared_handle(OCEAN_HANDLE_D3D11_NT, handle);
}

static HRESULT create_kmt_handle(IDXGIResource1 *resource, HANDLE *handle)
{
	return create_shared_handle(OCEAN_HANDLE_D3D11_KMT, handle);
}

static ULONG release_resource(IDXGIResource1 *resource)
{
	return ID3D11Texture2D_Release(newest_shared_texture->resource);
}

static HRESULT query_texture_interface(ID3D11Texture2D *texture, REFIID interface_id, void **out)
{
	static IDXGIResource1Vtbl vtable = {.Release = release_resource,
					    .CreateSharedHandle = create_nt_handle,
					    .GetSharedHandle = create_kmt_handle};
	static IDXGIResource1 resource = {&vtable};
	ck_assert(texture == newest_shared_texture->resource && IsEqualIID(interface_id, &IID_IDXGIResource1));
	ID3D11Texture2D_AddRef(texture);
	*out = &resource;
	return S_OK;
}

static HRESULT poll_query(ID3D11DeviceContext *self, ID3D11Asynchronous *query, void *data, UINT byte_count, UINT flags)
{
	HRESULT result = wine_context_functions.GetData(self, query, data, byte_count, flags);
	ck_assert(SUCCEEDED(result));
	return mock.is_busy ? S_FALSE : result;
}

static void unprotect_vtable(void *vtable, size_t byte_count)
{
	ck_assert(VirtualProtect(vtable, byte_count, PAGE_EXECUTE_READWRITE, &(DWORD){0}));
}

void create_d3d_device(void)
{
	ck_assert(SUCCEEDED(D3D11CreateDevice(nullptr, D3D_DRIVER_TYPE_HARDWARE, nullptr, 0, nullptr, 0,
					      D3D11_SDK_VERSION, &d3d_device, nullptr, &d3d_context)));
	if (wine_context_functions.GetData)
		return;
	wine_context_functions = *d3d_context->lpVtbl;
	unprotect_vtable(d3d_context->lpVtbl, sizeof(wine_context_functions));
	d3d_context->lpVtbl->GetData = poll_query;
}

void hook_d3d_texture(ID3D11Texture2D *resource)
{
	unprotect_vtable(resource->lpVtbl, sizeof(ID3D11Texture2DVtbl));
	resource->lpVtbl->QueryInterface = query_texture_interface;
}
