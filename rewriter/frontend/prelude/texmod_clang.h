// For clang-tidy, where Clang's own CUDA headers are in use: the parts of nvcc's dialect that can be added to them.
#pragma clang diagnostic ignored "-Wregister"
#pragma clang diagnostic ignored "-Wc++11-narrowing"
#pragma clang diagnostic ignored "-Wreserved-user-defined-literal"

#ifdef __CUDA__
// nvcc has these on the host too. As templates, they give way to any of the program's own.
template <class A, class B, class = decltype(A() % 1 + B() % 1)> __host__ decltype(A() + B()) min(A, B);
template <class A, class B, class = decltype(A() % 1 + B() % 1)> __host__ decltype(A() + B()) max(A, B);
template <class = void> __host__ double min(double, double);
template <class = void> __host__ double max(double, double);
#endif
